import sys

from mozu.app.cli import main

sys.exit(main())
