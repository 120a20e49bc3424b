"""One module a picture: a state goes in, and a Picture comes out. `registry` lists them."""
