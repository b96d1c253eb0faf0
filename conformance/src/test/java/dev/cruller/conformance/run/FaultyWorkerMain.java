package dev.cruller.conformance.run;

import dev.cruller.conformance.opencl.Library;
import dev.cruller.conformance.opencl.NativeLibrary;
import java.io.IOException;
import java.util.concurrent.CompletableFuture;

/** A worker whose platform dies in one function and hangs in another. */
final class FaultyWorkerMain {
    private FaultyWorkerMain() {}

    static void main(String[] arguments) throws IOException {
        Library real = NativeLibrary.cruller();
        Library faulty = (function, values) -> {
            if (function.equals("clEnqueueCopyBuffer")) {
                System.out.println("last words");
                Runtime.getRuntime().halt(139);
            }
            if (function.equals("clEnqueueMigrateMemObjects")) {
                new CompletableFuture<Void>().join();
            }
            return real.call(function, values);
        };
        WorkerMain.serve(() -> faulty, arguments);
    }
}
