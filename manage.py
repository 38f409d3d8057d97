#!/usr/bin/env python
from whypaper.cli import main

if __name__ == "__main__":
    main()
