// Next.js asks the registry for its latest version, and has no setting against that.
globalThis.fetch = () => Promise.reject(new Error("The tests use no network."));
