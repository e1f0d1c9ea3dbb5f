"""The experiment behind each page: settings in, arrays for every position of its slider out."""
