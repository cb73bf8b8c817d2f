// Stands in for Node's `https` and `tls`, which `ws` loads for its client. The host has only its server, on loopback,
// and loading those two would hold up every start.
export {};
