"""A short check of an installed package, which needs only the package's own dependencies."""

import subprocess
import sysconfig
import tempfile
from pathlib import Path

from sklearn.svm import SVR

import kfold_lab as kl

command = Path(sysconfig.get_path("scripts")) / "kfold-lab"
scenario = "learner=knn&trials=500"
printed = subprocess.check_output([command, "run", scenario, "--json"], encoding="utf-8")
assert printed == kl.run(scenario).to_json()
assert kl.run(learner=SVR(), k=2, n=10, trials=10, n_jobs=2).estimates.value["error_rate"] > 0.09
with tempfile.TemporaryDirectory() as folder:
    subprocess.check_call([command, "site", folder])
    assert (Path(folder) / "kfold-lab.js").read_text(encoding="utf-8") in kl.show(scenario).to_html()
    assert kl.show(scenario).widget.scenario == kl.run(scenario).scenario
print(f"ok: kfold-lab {kl.__version__} runs from {Path(kl.__file__).parent}")
