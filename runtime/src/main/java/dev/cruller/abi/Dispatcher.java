package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_OUT_OF_HOST_MEMORY;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_SUCCESS;

import dev.cruller.runtime.ClException;
import dev.cruller.runtime.ClPlatform;
import dev.cruller.runtime.ContextListener;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs C calls on one platform, and turns whatever they throw into an error code. */
final class Dispatcher {
    private static @Nullable Dispatcher shared;

    private final ClPlatform platform;
    private final Handles handles;
    private final ToLongFunction<EntryPoint> addresses;
    private final @Nullable Trace trace;
    private final SharedFiles sharedFiles = new SharedFiles();

    /**
     * @param dispatchTable what each handle points to, for the ICD loader
     * @param addresses the C function of each entry point
     */
    Dispatcher(ClPlatform platform, long dispatchTable, ToLongFunction<EntryPoint> addresses) {
        this.platform = platform;
        this.handles = new Handles(dispatchTable);
        this.addresses = addresses;
        String destination = platform.settings().trace();
        this.trace = destination.isEmpty() ? null : Trace.to(destination);
        // A context's properties are checked against this handle.
        handles.of(platform);
    }

    /** The one for this process's platform. An object has one handle, whichever route a call takes to it. */
    static synchronized Dispatcher shared(ToLongFunction<EntryPoint> addresses) {
        if (shared == null) {
            shared = new Dispatcher(ClPlatform.shared(), 0, addresses);
        }
        return shared;
    }

    ClPlatform platform() {
        return platform;
    }

    Handles handles() {
        return handles;
    }

    SharedFiles sharedFiles() {
        return sharedFiles;
    }

    long address(EntryPoint entry) {
        return addresses.applyAsLong(entry);
    }

    /** Returns the C result as a word. */
    long call(EntryPoint entry, long... words) {
        Call call = new Call(this, entry, words);
        long start = trace == null ? 0 : System.nanoTime();
        ClException refusal = attempt(call);
        int status = refusal == null ? CL_SUCCESS : refusal.code();
        if (entry.storesStatus()) {
            HostMemory.writeInt(words[words.length - 1], status);
        }
        if (trace != null) {
            trace.log(entry, words, call.result(), refusal, System.nanoTime() - start);
        }
        if (refusal != null) {
            call.reportRefusal(refusal);
            HostListener listener = call.listener();
            if (listener != null && listener.errors() != null) {
                listener.tell(entry + ": " + Trace.describe(refusal));
            }
        }
        // A call that returns a status has no other result, except for the count of unfreed objects.
        return entry.returnsStatus() && refusal != null ? status : call.result();
    }

    private @Nullable ClException attempt(Call call) {
        try {
            if (!platform.profile().modern() && call.entry().isNewerThanOpenCl12()) {
                throw new ClException(
                        CL_INVALID_OPERATION,
                        "the device profile is of OpenCL 1.2, and this call came with "
                                + call.entry().symbolVersion());
            }
            route(call);
            return null;
        } catch (ClException e) {
            return e;
        } catch (OutOfMemoryError e) {
            return new ClException(CL_OUT_OF_HOST_MEMORY, "out of memory: " + e.getMessage());
        } catch (StackOverflowError e) {
            return new ClException(CL_OUT_OF_RESOURCES, "the calling thread has too little stack left");
        } catch (RuntimeException | Error e) {
            StackTraceElement[] frames = e.getStackTrace();
            String message = "internal error: " + e + (frames.length == 0 ? "" : " at " + frames[0]);
            ContextListener.STANDARD_STREAMS.error(call.entry() + ": " + message);
            return new ClException(CL_OUT_OF_RESOURCES, message, null, e);
        }
    }

    private static void route(Call call) {
        switch (call.entry().family()) {
            case PLATFORM -> PlatformCalls.run(call);
            case QUEUE -> QueueCalls.run(call);
            case MEMORY -> MemoryCalls.run(call);
            case TRANSFER -> TransferCalls.run(call);
            case SVM -> SvmCalls.run(call);
            case PROGRAM -> ProgramCalls.run(call);
            case KERNEL -> KernelCalls.run(call);
            case SHARING -> SharingCalls.run(call);
            case BEIGNET -> BeignetCalls.run(call);
        }
    }
}
