package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static dev.cruller.runtime.Cl.CL_OUT_OF_HOST_MEMORY;
import static dev.cruller.runtime.Cl.CL_OUT_OF_RESOURCES;
import static dev.cruller.runtime.Cl.CL_PLATFORM_NOT_FOUND_KHR;
import static dev.cruller.runtime.Cl.CL_SUCCESS;

import dev.cruller.abi.host.CriticalRegions;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.checking.ProcessEnd;
import dev.cruller.runtime.checking.Scope;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.settings.SettingValues;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Runs C calls on one platform, and turns whatever they throw into an error code. */
public final class Dispatcher {
    private static @Nullable Dispatcher shared;

    private final ClPlatform platform;
    private final Handles handles;
    private final ToLongFunction<EntryPoint> addresses;
    private final Map<String, Trace> traces = new ConcurrentHashMap<>();
    private final SharedFiles sharedFiles = new SharedFiles();

    /**
     * @param dispatchTable what each handle points to, for the ICD loader
     * @param addresses the C function of each entry point
     */
    public Dispatcher(ClPlatform platform, long dispatchTable, ToLongFunction<EntryPoint> addresses) {
        this.platform = platform;
        this.handles = new Handles(dispatchTable);
        this.addresses = addresses;
        // A file that cannot be written is refused at once.
        traceOf(platform.settings());
    }

    private @Nullable Trace traceOf(SettingValues settings) {
        return settings.trace().isEmpty() ? null : traces.computeIfAbsent(settings.trace(), Trace::new);
    }

    private @Nullable Trace trace() {
        Scope scope = Scope.current();
        try {
            return traceOf(scope == null ? platform.settings() : scope.settings());
        } catch (ClException e) {
            Objects.requireNonNull(scope).addProblem(String.valueOf(e.getMessage()));
            return null;
        }
    }

    /** The one for this process's platform. An object has one handle, whichever route a call takes to it. */
    public static synchronized Dispatcher shared(ToLongFunction<EntryPoint> addresses) {
        if (shared == null) {
            shared = new Dispatcher(ClPlatform.shared(), 0, addresses);
        }
        return shared;
    }

    /** The platform that this thread finds: a test has the one of its own settings. */
    ClPlatform platform() {
        return Scope.current() instanceof Scope scope ? scope.platform() : platform;
    }

    Handles handles() {
        return handles;
    }

    /** Points every handle, old or new, to the table of an ICD library that has just been loaded. */
    public void useDispatchTable(long table) {
        handles.useDispatchTable(table);
    }

    public boolean hasDispatchTable() {
        return handles.hasDispatchTable();
    }

    /** Whether a handle is one of ours, live or released. */
    public boolean owns(long handle) {
        return handles.owns(handle);
    }

    SharedFiles sharedFiles() {
        return sharedFiles;
    }

    long address(EntryPoint entry) {
        return addresses.applyAsLong(entry);
    }

    /** Answers as a loader does that has found no platform. */
    public static long withoutPlatform(EntryPoint entry, long[] words) {
        if (entry == EntryPoint.clGetPlatformIDs || entry == EntryPoint.clIcdGetPlatformIDsKHR) {
            HostMemory.writeInt(words[2], 0);
            return CL_PLATFORM_NOT_FOUND_KHR;
        } else if (entry.storesStatus()) {
            HostMemory.writeInt(words[words.length - 1], CL_OUT_OF_RESOURCES);
        }
        return entry.returnsStatus() ? CL_OUT_OF_RESOURCES : 0;
    }

    /** As {@link #call}, in a JVM that is the host's, whose collector may not suit its binding. */
    public long callFromJava(EntryPoint entry, long[] words) {
        if (CriticalRegions.danger(entry) instanceof String danger) {
            ContextListener.STANDARD_STREAMS.error(danger);
            ProcessEnd.refusedToStart(danger);
            return withoutPlatform(entry, words);
        }
        return call(entry, words);
    }

    /** Returns the C result as a word. */
    public long call(EntryPoint entry, long... words) {
        Call call = new Call(this, entry, words);
        Trace trace = trace();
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
            if (call.entry().since() > LanguageVersion.CL_1_2.number()
                    && call.entry().since() > platform().target().newest().number()) {
                throw new ClException(
                        CL_INVALID_OPERATION,
                        "the device profile is of OpenCL "
                                + platform().target().newest().digits() + ", and this call came with "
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
            case UNIFIED -> UnifiedMemoryCalls.run(call);
            case PROGRAM -> ProgramCalls.run(call);
            case KERNEL -> KernelCalls.run(call);
            case COMMAND_BUFFER -> CommandBufferCalls.run(call);
            case SHARING -> SharingCalls.run(call);
            case BEIGNET -> BeignetCalls.run(call);
        }
    }
}
