//! The engine behind kfold-lab.
