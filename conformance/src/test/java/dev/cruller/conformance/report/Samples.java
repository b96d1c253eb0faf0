package dev.cruller.conformance.report;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Shard;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.TestedDevice;
import dev.cruller.conformance.TextFiles;
import java.nio.file.Path;
import java.util.List;

/** Small reports for tests. */
final class Samples {
    static final TestedDevice DEVICE = new TestedDevice(0, "Platform", 0, "Device", "OpenCL 3.0", "1", 2);

    private Samples() {}

    static Result result(String name, Status status) {
        return new Result(
                name, new Outcome(status, status == Status.PASS ? "" : "why\nmore", ""), 1, null, "rerun " + name);
    }

    static Report report(Shard shard, Result... results) {
        return new Report("label", DEVICE, "digest", shard, List.of(), List.of(results));
    }

    static Path file(Path folder, String text) {
        Path file = folder.resolve("file");
        TextFiles.write(file, text);
        return file;
    }
}
