"""Join the table's modules into table.bundle.js. Run it after changing any of them.

    python tools/bundle.py

It needs npx. A notebook loads a widget's script from memory, where one module cannot
import another. The bundle is committed, so that installing needs no JavaScript tools.
"""

import hashlib
import shutil
import subprocess
from pathlib import Path

PAGE = Path(__file__).parents[1] / "src/spiderfamily/web/page"
BUNDLE = PAGE / "table.bundle.js"


def first_line():
    sources = (file for file in sorted(PAGE.glob("*.js")) if file != BUNDLE)
    digest = hashlib.sha256("".join(file.read_text("utf-8") for file in sources).encode())
    return (
        f"// Made by tools/bundle.py from the modules beside it: {digest.hexdigest()[:16]}"
    )


if __name__ == "__main__":
    options = [
        "--bundle",
        "--format=esm",
        f"--banner:js={first_line()}",
        f"--outfile={BUNDLE.name}",
    ]
    subprocess.run(
        [shutil.which("npx"), "--yes", "esbuild@0.25", "table.js", *options],
        cwd=PAGE,
        check=True,
    )
