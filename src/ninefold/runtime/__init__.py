"""Jobs, child processes, files and progress: what depends on the kernel and the machine."""
