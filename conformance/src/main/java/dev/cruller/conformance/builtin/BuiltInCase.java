package dev.cruller.conformance.builtin;

import dev.cruller.conformance.ConformanceException;
import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.opencl.CallFailure;
import dev.cruller.conformance.opencl.ChosenDevice;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * One test of the built-in suite.
 *
 * @param printed text that the test must write to standard output, which only the parent process can see
 */
public record BuiltInCase(String name, String printed, Consumer<Session> body) {
    BuiltInCase(String name, Consumer<Session> body) {
        this(name, "", body);
    }

    public Outcome run(ChosenDevice device) {
        try {
            Session session = new Session(device);
            body.accept(session);
            session.releaseAll();
            return Outcome.PASS;
        } catch (Unsupported e) {
            return Outcome.skip("needs " + e.getMessage());
        } catch (CallFailure | ConformanceException e) {
            return Outcome.fail(e.getMessage() + place(e), "");
        }
    }

    private static String place(RuntimeException failure) {
        return Arrays.stream(failure.getStackTrace())
                .filter(frame -> frame.getClassName().endsWith("Checks"))
                .findFirst()
                .map(frame -> " (" + frame.getFileName() + ":" + frame.getLineNumber() + ")")
                .orElse("");
    }
}
