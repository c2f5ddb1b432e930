"""The site: settings, URLs, the server, its private database, and what joins all the apps."""
