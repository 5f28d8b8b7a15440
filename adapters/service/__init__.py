"""The service. `routes` holds the operations; HTTP and NATS requests both reach them."""
