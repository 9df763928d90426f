# Goes in front of `orgate hook`, whose command line it is given. It asks a running Orgate, and runs that command only
# if none answers outside a run. It is Perl with no modules because that starts in a millisecond: curl takes seven.
# hook-request.ts describes what it sends.

sub block { print STDERR "$_[0]\n"; exit 2 }
sub fail { block "Orgate blocked this because its guard could not check it: $_[0]." }

my %option = ("--runtime" => "claude", @ARGV[3 .. $#ARGV]);
my $folder = $option{"--home"} . "/orgate/sockets";

# The run of this home that this process is part of. A runtime may drop variables, so its ancestors' count too.
sub of_process { local $/; open(my $file, "<", "/proc/$_[0]/$_[1]") or return ""; scalar <$file> }
my ($name, $run);
for (my $pid = $$; $pid; ($pid) = of_process($pid, "stat") =~ /.*\) \S+ (\d+)/s) {
  my $variables = "\0" . of_process($pid, "environ");
  ($run) = $variables =~ /\0ORGATE_RUN=([^\0]+)/ or next;
  ($name) = $variables =~ m{\0ORGATE_SOCKET=\Q$folder\E/(\w+)\0} and last;
}
my $in_run = defined $name;
my $silent = "the Orgate that started this run does not answer";
$SIG{PIPE} = "IGNORE";

# By way of the open folder, since a socket's own path may be too long. Each 1 is Linux's AF_UNIX or SOCK_STREAM.
my ($opened, $socket);
my $connected = open($opened, "<", $folder)
  && socket($socket, 1, 1, 0)
  && do {
    local $SIG{ALRM} = sub { };
    alarm 2;
    connect($socket, pack("S Z*", 1, "/proc/self/fd/" . fileno($opened) . "/" . ($name // "hook")));
  };
alarm 0;
unless ($connected) {
  fail $silent if $in_run;
  exec { $ARGV[0] } @ARGV or fail "$ARGV[0]: $!";
}
binmode $_ for STDIN, STDERR, $socket;

$SIG{ALRM} = sub { fail "its input never ended" };
alarm 5;
my $input = "";
defined read(STDIN, $input, 50 << 20) or fail "its input could not be read";

my @fields = (@option{"--agent", "--runtime"}, $$, readlink("/proc/self/cwd"), map { "$_=$ENV{$_}" } keys %ENV);
my $body = join("\0", @fields) . "\0\0" . $input;
my $credential = $in_run ? "Authorization: Bearer $run\r\n" : "";
my $reply = eval {
  local $SIG{ALRM} = sub { die };
  # With the deadline of `orgate hook`, this stays within the time that a runtime gives a hook.
  alarm 11;
  my $request = "POST /hook HTTP/1.0\r\n${credential}Content-Length: " . length($body) . "\r\n\r\n$body";
  for (my $sent = 0; $sent < length $request;) { $sent += syswrite($socket, $request, 1 << 20, $sent) || last }
  my $text = "";
  1 until $text =~ m{^HTTP/1\.1 204 } || !sysread($socket, $text, 65536, length $text);
  $text;
};
alarm 0;

my ($status, $words) = $reply =~ m{^HTTP/1\.1 (\d+) (?:.*?\r\n\r\n(.*))?}s;
exit 0 if $status == 204;
block $words if $words && ($status == 403 || $in_run);
fail $silent if $in_run;

open(my $hook, "|-", @ARGV) or fail "$ARGV[0]: $!";
binmode $hook;
print $hook $input;
close $hook;
exit($? == 0 ? 0 : 2);
