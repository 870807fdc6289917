// Runs before the tool does, under node: it gives the tool the process's environment.
Module.preRun = [() => Object.assign(ENV, process.env)];
