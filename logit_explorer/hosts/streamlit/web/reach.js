// An address of the app, as other people's devices can reach it.

const THIS_COMPUTER = ["localhost", "127.0.0.1", "[::1]", "0.0.0.0"];

// `local` says that they cannot: it names this computer, and the app is not shared.
export function forOthers(address, sharedAt) {
  const link = new URL(address);
  const local = THIS_COMPUTER.includes(link.hostname);
  if (local && sharedAt) link.hostname = sharedAt;
  return { link, local: local && !sharedAt };
}
