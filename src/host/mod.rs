//! The disk and the network: read, publish, watch and serve.
