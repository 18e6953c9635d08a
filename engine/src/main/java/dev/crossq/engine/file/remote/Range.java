package dev.crossq.engine.file.remote;

/** Bytes of a file, from {@code start} up to but not including {@code end}. */
record Range(long start, long end) {
    long length() {
        return end - start;
    }

    String header() {
        return "bytes=" + start + "-" + (end - 1);
    }
}
