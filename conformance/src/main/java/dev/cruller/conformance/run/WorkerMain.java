package dev.cruller.conformance.run;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.builtin.BuiltInCase;
import dev.cruller.conformance.builtin.Catalog;
import dev.cruller.conformance.opencl.CallFailure;
import dev.cruller.conformance.opencl.ChosenDevice;
import dev.cruller.conformance.opencl.Library;
import dev.cruller.conformance.opencl.NativeLibrary;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** The process that loads the platform and runs checks of the built-in suite. */
final class WorkerMain {
    private WorkerMain() {}

    /** Takes the platform, the device and, for another implementation than Cruller, its library. */
    static void main(String[] arguments) throws IOException {
        serve(() -> arguments.length > 2 ? NativeLibrary.load(arguments[2]) : NativeLibrary.cruller(), arguments);
    }

    static void serve(Supplier<Library> library, String[] arguments) throws IOException {
        // A worker that hangs in the platform would never see its input end.
        ProcessHandle.current().parent().ifPresent(parent -> {
            var _ = parent.onExit().thenRun(() -> Runtime.getRuntime().halt(1));
        });
        ChosenDevice device;
        try {
            device = ChosenDevice.find(library.get(), arguments[0], arguments[1]);
        } catch (ConformanceException | CallFailure e) {
            reply(Protocol.encode(String.valueOf(e.getMessage())));
            return;
        }
        reply(Protocol.encode(device.description()));
        Map<String, BuiltInCase> checks =
                Catalog.checks().stream().collect(Collectors.toMap(BuiltInCase::name, check -> check));
        BufferedReader requests = new BufferedReader(new InputStreamReader(System.in, UTF_8));
        for (String name; (name = requests.readLine()) != null; ) {
            Outcome outcome = requireNonNull(checks.get(name), name).run(device);
            NativeLibrary.flushStreams();
            reply(Protocol.encode(outcome.status(), outcome.message()));
        }
    }

    private static void reply(String line) {
        System.out.print(line);
        System.out.flush();
    }
}
