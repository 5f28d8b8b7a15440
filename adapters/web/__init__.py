"""The pages, and the JavaScript client that they are built on."""
