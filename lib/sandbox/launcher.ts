import { constants } from "node:os";
import { findProgram } from "./system";

export type Tools = { bwrap: string; perl: string };

/** The numbers that Linux gives each processor and its system calls. */
const PROCESSORS: Partial<Record<string, { id: number; prctl: number; ioctl: number; keyring: number[] }>> = {
  x64: { id: 0xc000003e, prctl: 157, ioctl: 16, keyring: [248, 249, 250] },
  arm64: { id: 0xc00000b7, prctl: 167, ioctl: 29, keyring: [217, 218, 219] },
};
const processor = PROCESSORS[process.arch];

export const IS_SUPPORTED = process.platform === "linux" && processor !== undefined;

/** Perl for whether the kernel's Landlock is of version 6 or later, and so can close abstract sockets. */
export const HAS_LANDLOCK_SCOPES = "syscall(444, 0, 0, 1) >= 6";

/**
 * Does what bubblewrap cannot, and then becomes bubblewrap. It is Perl because Node cannot make a
 * system call and then replace itself, and takes twenty times as long to start.
 */
const OUTSIDE = String.raw`
sub fail { print STDERR "Orgate's sandbox: @_\n"; exit 125 }
my ($prctl, $filter, @args) = @ARGV;

# Abstract sockets belong to the network, which stays open. Landlock closes those made outside, and signals too.
syscall(0 + $prctl, 38, 1, 0, 0, 0) == 0 or fail "no_new_privs: $!";
if (${HAS_LANDLOCK_SCOPES}) {
  my $rules = syscall(444, my $scopes = pack("QQQ", 0, 0, 3), 24, 0);
  $rules >= 0 && syscall(446, $rules, 0) == 0 or fail "Landlock: $!";
}

$filter = pack "H*", $filter;
syscall(0 + $prctl, 22, 2, my $program = pack("S x6 P", length($filter) / 8, $filter)) == 0 or fail "seccomp: $!";

# Node passes on some of the descriptors that it was started with.
opendir(my $descriptors, "/proc/self/fd") or fail "/proc: $!";
my @stray = grep { $_ > 3 } readdir $descriptors;
closedir $descriptors;
for (@stray) { my $stray; open($stray, "+<&=", $_) and close $stray }

# Another run could swap a folder for a symlink meanwhile. So each is opened (O_PATH), checked, and mounted as opened.
$^F = 1 << 20;
my @opened;
for (my $i = 0; $args[$i] ne "--"; $i++) {
  next unless $args[$i] =~ /^--(ro-)?bind$/;
  my $path = $args[$i + 1];
  sysopen(my $file, $path, 010000000) or fail "$path: $!";
  readlink("/proc/self/fd/" . fileno $file) eq $path or fail "$path has moved";
  push @opened, $file;
  splice @args, $i, 2, "$args[$i]-fd", fileno $file;
}

# Bubblewrap would die of these and take the command with it, before that could tidy up.
$SIG{$_} = "IGNORE" for qw(TERM INT QUIT HUP);
exec { $args[0] } @args or fail "$args[0]: $!";
`;

const INSIDE = String.raw`
$SIG{$_} = "DEFAULT" for qw(TERM INT QUIT HUP);
delete $ENV{PERL_BADLANG};
exec { $ARGV[0] } @ARGV or print STDERR "$ARGV[0]: $!\n";
exit 127;
`;

export function findTools(): Partial<Tools> {
  return { bwrap: findProgram("bwrap"), perl: findProgram("/usr/bin/perl") ?? findProgram("perl") };
}

/** The command line that runs `command` under bubblewrap with these mounts and options. */
export function launcher({ bwrap, perl }: Tools, options: readonly string[], command: readonly string[]): string[] {
  const parts = [
    // Perl would warn of a locale that is not installed.
    ["/usr/bin/env", "PERL_BADLANG=0", perl, "-e", OUTSIDE, "--", String(processor!.prctl), systemCallFilter()],
    [bwrap, "--unshare-user", "--unshare-pid", "--unshare-ipc", "--unshare-cgroup-try"],
    ["--cap-drop", "ALL", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"],
    // Root owns the kernel's files there, and needs no capability to change their modes for the whole machine.
    process.getuid?.() === 0 ? ["--remount-ro", "/proc"] : [],
    options,
    ["--", perl, "-e", INSIDE, "--", ...command],
  ];
  return parts.flat();
}

/** A seccomp program, in hex. It refuses the user's kernel keyring, and typing into the terminal that the run is on. */
function systemCallFilter(): string {
  const { id, ioctl, keyring } = processor!;
  const [LOAD, IF_EQUAL, IF_AT_LEAST, RETURN] = [0x20, 0x15, 0x35, 0x06];
  const [CALL, PROCESSOR, SECOND_ARGUMENT] = [0, 4, 24];
  const [TIOCSTI, TIOCLINUX, X32_CALLS] = [0x5412, 0x541c, 0x40000000];
  const step = (code: number, value: number, skipIfTrue = 0, skipIfFalse = 0): Buffer =>
    Buffer.from(Uint32Array.of(code | (skipIfTrue << 16) | (skipIfFalse << 24), value).buffer);
  const allow = step(RETURN, 0x7fff0000);
  const refuse = step(RETURN, 0x50000 | constants.errno.EPERM);
  const refuseIf = (test: number, value: number): Buffer[] => [step(test, value, 0, 1), refuse];
  const steps = [
    // A 32-bit program has other numbers for the same calls.
    [step(LOAD, PROCESSOR), step(IF_EQUAL, id, 1), refuse],
    [step(LOAD, CALL), ...refuseIf(IF_AT_LEAST, X32_CALLS), ...keyring.flatMap((call) => refuseIf(IF_EQUAL, call))],
    [step(IF_EQUAL, ioctl, 1), allow],
    [step(LOAD, SECOND_ARGUMENT), ...refuseIf(IF_EQUAL, TIOCSTI), ...refuseIf(IF_EQUAL, TIOCLINUX), allow],
  ];
  return Buffer.concat(steps.flat()).toString("hex");
}
