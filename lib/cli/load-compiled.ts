import { accessSync, constants, readFileSync, renameSync, writeFileSync } from "node:fs";
import { Script } from "node:vm";

/**
 * require() for our own bundles that keeps V8's compiled code beside each one, as Node 22's compile cache does.
 * Compiling the shell parser afresh would take longer than everything else the hook does.
 * V8 would take the cache of any source of the same length, so a cache begins with the source that it was made from.
 */
export function loadCompiled(folder: string, bundle: string): unknown {
  const filename = `${folder}/${bundle}`;
  const cacheFile = `${filename}.${process.version}-${process.arch}.cache`;
  const [source, cache] = [readFileSync(filename), attempt(() => readFileSync(cacheFile))];
  const cachedData = cache?.subarray(0, source.length).equals(source) ? cache.subarray(source.length) : undefined;
  const script = new Script(`(function(module,require){${source.toString()}\n})`, {
    filename,
    cachedData,
  });

  // At exit, so that the cache holds the functions that were really used.
  if (!cachedData || script.cachedDataRejected)
    process.once("exit", () => attempt(() => save(script, source, folder, cacheFile)));

  const module = { exports: {} };
  script.runInThisContext()(module, (name: string) =>
    name.startsWith("./") ? loadCompiled(folder, name) : require(name),
  );
  return module.exports;
}

function save(script: Script, source: Buffer, folder: string, cacheFile: string): void {
  accessSync(folder, constants.W_OK);
  writeFileSync(`${cacheFile}.${process.pid}`, Buffer.concat([source, script.createCachedData()]));
  renameSync(`${cacheFile}.${process.pid}`, cacheFile);
}

/** Without a cache a start is only slower, so failing to read or write one is no error. */
function attempt<Result>(work: () => Result): Result | undefined {
  try {
    return work();
  } catch {
    return undefined;
  }
}
