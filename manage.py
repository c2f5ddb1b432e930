#!/usr/bin/env python
from tenday.cli import main

if __name__ == "__main__":
    main()
