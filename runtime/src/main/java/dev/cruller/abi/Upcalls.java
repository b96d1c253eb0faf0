package dev.cruller.abi;

import static dev.cruller.runtime.Cl.CL_INVALID_OPERATION;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import dev.cruller.abi.call.Dispatcher;
import dev.cruller.abi.table.EntryPoint;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;

/** The entry points as C functions of this JVM, for callers that need neither the ICD library nor a loader. */
public final class Upcalls {
    private static final Stubs STUBS = new Stubs((entry, words) -> dispatcher().callFromJava(entry, words));
    private static final Dispatcher DISPATCHER = Dispatcher.shared(STUBS::address);

    private Upcalls() {}

    /** The address of the function with a name; zero if there is none. */
    public static long address(String name) {
        EntryPoint entry = EntryPoint.named(name);
        return entry == null ? 0 : STUBS.address(entry);
    }

    public static Dispatcher dispatcher() {
        return DISPATCHER;
    }

    /** Gives handles a dispatch table, so that one which is kept and later passed to a system's loader still works. */
    public static synchronized void serveLoaders() {
        if (!DISPATCHER.hasDispatchTable()) {
            MemorySegment table = Arena.global().allocate(JAVA_LONG, EntryPoint.DISPATCH_SLOTS);
            // For the slots of a later OpenCL. That entry point lends its shape: no argument, and a status.
            long refusing = new Stubs((_, _) -> CL_INVALID_OPERATION).address(EntryPoint.clUnloadCompiler);
            for (int slot = 0; slot < EntryPoint.DISPATCH_SLOTS; slot++) {
                table.setAtIndex(JAVA_LONG, slot, refusing);
            }
            for (EntryPoint entry : EntryPoint.values()) {
                if (entry.isDispatched()) {
                    table.setAtIndex(JAVA_LONG, entry.slot(), STUBS.address(entry));
                }
            }
            DISPATCHER.useDispatchTable(table.address());
        }
    }
}
