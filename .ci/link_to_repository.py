"""Make the README's links and pictures work on PyPI, and give the project its addresses.

Usage: link_to_repository.py OWNER/NAME COMMIT. The release workflow runs it before each build.
"""

import os
import re
import sys
from pathlib import Path

repository, commit = sys.argv[1:]
home, (owner, name) = f"https://github.com/{repository}", repository.split("/")
lesson = f"https://{owner.lower()}.github.io/{name}/"
version = re.findall(r'^version = "(.+)"', Path("Cargo.toml").read_text("utf-8"), re.MULTILINE)[0]
# The release workflow pushes this branch, whose notebooks install that release's wheels.
is_tagged = os.environ.get("GITHUB_REF_TYPE") == "tag"
notebooks = (
    f"{repository}/blob/notebooks-{os.environ['GITHUB_REF_NAME'] if is_tagged else 'v' + version}"
)
colab = f"https://colab.research.google.com/github/{notebooks}/learn.ipynb"

readme = Path("README.md")
text = re.sub(r"\]\((?![a-z]+:|#)", f"]({home}/blob/{commit}/", readme.read_text("utf-8"))
text = re.sub(
    r'src="(?![a-z]+:)', f'src="https://raw.githubusercontent.com/{repository}/{commit}/', text
)
readme.write_text(text, "utf-8")

addresses = {
    "Repository": home,
    "Documentation": f"{home}/tree/{commit}/docs",
    "Issues": f"{home}/issues",
    "Lesson in the browser": lesson,
    "Lesson in Colab": colab,
}
with open("pyproject.toml", "a", encoding="utf-8") as project:
    project.write("\n[project.urls]\n")
    project.writelines(f'"{label}" = "{address}"\n' for label, address in addresses.items())
