import "kfold:wasm";
