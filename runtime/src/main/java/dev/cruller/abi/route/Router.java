package dev.cruller.abi.route;

import static dev.cruller.runtime.Cl.CL_CONTEXT_PLATFORM;

import dev.cruller.abi.Stubs;
import dev.cruller.abi.Upcalls;
import dev.cruller.abi.call.Dispatcher;
import dev.cruller.abi.host.CFunction;
import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.CParameter;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.checking.Scope;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * C functions that pass each call on to Cruller or to another OpenCL. A call goes to whichever made its first handle.
 * One that has no handle goes to Cruller if it comes from a scope.
 */
final class Router {
    private static final Set<EntryPoint> TAKING_A_HANDLE = where(entry -> {
        List<CParameter> parameters = entry.parameters();
        return !parameters.isEmpty() && parameters.getFirst().isHandle();
    });

    /** Queries and releases are left out: a cleaner may make those at any time, for an earlier test. */
    private static final Set<EntryPoint> WORK =
            where(entry -> entry.name().matches("cl(Create|Enqueue|Command|Build|Compile|Link).*"));

    /** No object lies below this, so a test that makes a handle up gets Cruller's error code and not a crash. */
    private static final long LOWEST_ADDRESS = 1 << 16;

    private static final String WENT_ELSEWHERE =
            "this test's OpenCL work went to the machine's own driver, where Cruller"
                    + " checks nothing. It uses a platform, device or context that was found outside every @CrullerTest, as by an"
                    + " earlier test, and kept in a static field. Find the device anew for each test class, annotate the class that"
                    + " finds it, or give each class a JVM of its own (Surefire: reuseForks=false; Gradle: forkEvery = 1)";

    private static volatile boolean heedsScopes;

    private final ToLongFunction<String> other;
    private final Stubs stubs = new Stubs(this::call);
    private final Map<EntryPoint, Long> othersFunctions = new ConcurrentHashMap<>();

    /** @param other the address of each function of the other OpenCL, by name; zero if it has none */
    Router(ToLongFunction<String> other) {
        this.other = other;
    }

    private static Set<EntryPoint> where(Predicate<EntryPoint> test) {
        return Stream.of(EntryPoint.values())
                .filter(test)
                .collect(Collectors.toCollection(() -> EnumSet.noneOf(EntryPoint.class)));
    }

    /**
     * Whether it must stay routed after the tests that wanted it. A platform of Cruller's may have been kept, and here
     * a loader would look for it among its own, where other calls just follow the handle's dispatch table.
     */
    static boolean namesAPlatform(EntryPoint entry) {
        return entry == EntryPoint.clCreateContext || entry == EntryPoint.clCreateContextFromType;
    }

    static void heedScopes(boolean on) {
        heedsScopes = on;
    }

    /** The scope of this thread, unless routing is off, as it is for tests on the real device. */
    static @Nullable Scope scope() {
        return heedsScopes ? Scope.current() : null;
    }

    long address(EntryPoint entry) {
        return stubs.address(entry);
    }

    private long call(EntryPoint entry, long[] words) {
        Scope scope = scope();
        long handle = firstHandle(entry, words);
        if (isCrullers(handle, scope)) {
            return Upcalls.dispatcher().callFromJava(entry, words);
        }
        long function = othersFunctions.getOrDefault(entry, 0L);
        if (function == 0 && (function = other.applyAsLong(entry.name())) != 0) {
            othersFunctions.put(entry, function);
        }
        if (function == 0) {
            return scope == null
                    ? Dispatcher.withoutPlatform(entry, words)
                    : Upcalls.dispatcher().callFromJava(entry, words);
        }
        if (scope != null && WORK.contains(entry)) {
            scope.addProblem(WENT_ELSEWHERE);
        }
        return CFunction.call(function, words);
    }

    static boolean isCrullers(long handle, @Nullable Scope scope) {
        return handle < LOWEST_ADDRESS ? scope != null : Upcalls.dispatcher().owns(handle);
    }

    /** Zero if there is none. */
    private static long firstHandle(EntryPoint entry, long[] words) {
        return switch (entry) {
            case clEnqueueCommandBufferKHR -> words[2];
            case clWaitForEvents, clCreateCommandBufferKHR -> firstOfList(words[0], words[1]);
            case clCreateContext -> firstOfList(words[1], words[2]);
            case clCreateContextFromType, clGetGLContextInfoKHR -> platformIn(HostMemory.readProperties(words[0]));
            default -> TAKING_A_HANDLE.contains(entry) ? words[0] : 0;
        };
    }

    private static long firstOfList(long count, long list) {
        return count == 0 || list == 0 ? 0 : HostMemory.readLong(list);
    }

    private static long platformIn(long[] properties) {
        for (int i = 0; i + 1 < properties.length; i += 2) {
            if (properties[i] == CL_CONTEXT_PLATFORM) {
                return properties[i + 1];
            }
        }
        return 0;
    }
}
