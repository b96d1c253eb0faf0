package dev.cruller.conformance.builtin;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.cruller.conformance.Outcome;
import dev.cruller.conformance.Status;
import dev.cruller.conformance.opencl.CallsByName;
import dev.cruller.conformance.opencl.ChosenDevice;
import dev.cruller.conformance.opencl.Cl;
import dev.cruller.conformance.opencl.Library;
import dev.cruller.conformance.opencl.NativeLibrary;
import dev.cruller.conformance.opencl.Signature;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongUnaryOperator;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The suite has teeth: it notices each fault planted in a wrapper round a working platform. */
@Tag("slow")
class PlantedFaultsTest {
    private static final ChosenDevice SOUND = ChosenDevice.find(NativeLibrary.cruller(), "0", "0");
    private static final Library REAL = SOUND.library();

    /** @param folder where in the suite to look, which only saves time */
    private record Fault(String name, String folder, Library platform) {}

    private static final List<Fault> FAULTS = List.of(
            new Fault("a read ignores its offset", "api/buffer", argument("clEnqueueReadBuffer", 3, _ -> 0)),
            new Fault("a copy is a byte short", "api/buffer", argument("clEnqueueCopyBuffer", 5, size -> size - 1)),
            new Fault(
                    "a fill uses half its pattern",
                    "api/buffer",
                    argument("clEnqueueFillBuffer", 3, size -> Math.max(1, size / 2))),
            new Fault(
                    "a rectangle ignores its slice pitch",
                    "api/buffer",
                    argument("clEnqueueCopyBufferRect", 6, _ -> 0)),
            new Fault(
                    "host access flags are dropped",
                    "api/buffer",
                    argument("clCreateBuffer", 1, flags -> flags & ~Cl.MEM_HOST_READ_ONLY)),
            new Fault(
                    "an overlapping copy is allowed",
                    "api/buffer",
                    result("clEnqueueCopyBuffer", code -> code == Cl.MEM_COPY_OVERLAP ? 0 : code)),
            new Fault("a retain is lost", "api/kernel/create", replace("clRetainKernel", _ -> Cl.SUCCESS)),
            new Fault(
                    "a wrong error code",
                    "api/kernel",
                    result("clSetKernelArg", code -> code == Cl.INVALID_ARG_SIZE ? Cl.INVALID_VALUE : code)),
            new Fault(
                    "the global offset is ignored", "library/work-item", argument("clEnqueueNDRangeKernel", 3, _ -> 0)),
            new Fault(
                    "a wait list is ignored",
                    "api/event",
                    replace("clEnqueueReadBuffer", PlantedFaultsTest::readAtOnce)),
            new Fault(
                    "a failure becomes a success",
                    "api/event",
                    argument("clSetUserEventStatus", 1, status -> Math.max(status, 0))),
            new Fault("a callback loses its data", "api/event", argument("clSetEventCallback", 3, _ -> 0)),
            new Fault(
                    "start and end times are swapped",
                    "api/event",
                    argument(
                            "clGetEventProfilingInfo",
                            1,
                            query -> query == Cl.PROFILING_COMMAND_END ? Cl.PROFILING_COMMAND_QUEUED : query)),
            new Fault("an image's row pitch is ignored", "api/image", argument("clEnqueueWriteImage", 5, _ -> 0)),
            new Fault(
                    "a sampler mirrors where it should repeat",
                    "library/image",
                    argument("clCreateSampler", 2, _ -> Cl.ADDRESS_MIRRORED_REPEAT)),
            new Fault("an SVM unmap is missing", "api/svm", replace("clEnqueueSVMUnmap", _ -> Cl.INVALID_OPERATION)),
            new Fault("a failed build succeeds", "language/errors", result("clBuildProgram", _ -> Cl.SUCCESS)),
            new Fault("barriers do nothing", "language/barriers", prelude("#define barrier(flags)")),
            new Fault("packed is ignored", "language/aggregates", prelude("#define packed")),
            new Fault("continue leaves the loop", "language/control", prelude("#define continue break")),
            new Fault("rint rounds ties away from zero", "library/math/r", prelude("#define rint(x) round(x)")),
            new Fault("log1p loses small arguments", "library/math/log", prelude("#define log1p(x) log(1 + (x))")),
            new Fault("add_sat wraps", "library/integer", prelude("#define add_sat(a, b) ((a) + (b))")),
            new Fault(
                    "a rounding mode is ignored",
                    "library/convert/float",
                    prelude("#define convert_float_rtz convert_float")),
            new Fault(
                    "halves are stored to nearest",
                    "library/load-store",
                    prelude("#define vstore_half4_rtp vstore_half4")),
            new Fault(
                    "an atomic returns the new value",
                    "library/atomic",
                    prelude("#define atomic_add(p, v) (atomic_add(p, v) + (v))")));

    @TestFactory
    Stream<DynamicTest> eachFaultIsCaught() {
        return FAULTS.stream().map(fault -> dynamicTest(fault.name(), () -> expectCaught(fault)));
    }

    private static void expectCaught(Fault fault) {
        ChosenDevice faulty = on(fault.platform());
        for (BuiltInCase check : Catalog.checks()) {
            if (check.name().startsWith("builtin/" + fault.folder())) {
                Outcome outcome = check.run(faulty);
                if (outcome.status() == Status.FAIL) {
                    assertFalse(outcome.message().contains("gave CL_BUILD_PROGRAM_FAILURE"), outcome.message());
                    assertEquals(Outcome.PASS, check.run(SOUND), check.name() + " without the fault");
                    return;
                }
            }
        }
        Assertions.fail("no check in " + fault.folder() + " noticed");
    }

    @Test
    void everyEntryPointIsCalled() {
        Set<String> uncalled = new TreeSet<>(Signature.names());
        ChosenDevice watched = on((function, arguments) -> {
            uncalled.remove(function);
            return REAL.call(function, arguments);
        });
        Catalog.checks().stream()
                .filter(check ->
                        check.name().startsWith("builtin/api/") || check.name().startsWith("builtin/library/pipe/"))
                .forEach(check -> check.run(watched));
        assertEquals(Set.of(), uncalled);
    }

    private static ChosenDevice on(Library library) {
        return new ChosenDevice(library, SOUND.platform(), SOUND.device(), SOUND.description());
    }

    private static Library replace(String target, ToLongFunction<long[]> body) {
        return (function, arguments) ->
                function.equals(target) ? body.applyAsLong(arguments) : REAL.call(function, arguments);
    }

    private static Library argument(String target, int index, LongUnaryOperator change) {
        return replace(target, arguments -> {
            arguments[index] = change.applyAsLong(arguments[index]);
            return REAL.call(target, arguments);
        });
    }

    private static Library result(String target, LongUnaryOperator change) {
        return replace(target, arguments -> change.applyAsLong(REAL.call(target, arguments)));
    }

    private static long readAtOnce(long[] arguments) {
        arguments[6] = 0;
        arguments[7] = 0;
        return REAL.call("clEnqueueReadBuffer", arguments);
    }

    /** Stands for a fault of the compiler, by putting a macro before each program. */
    private static Library prelude(String macro) {
        CallsByName memory = new CallsByName(REAL, Arena.global());
        return replace("clCreateProgramWithSource", arguments -> {
            long source = CallsByName.at(arguments[2], 8).get(JAVA_LONG, 0);
            arguments[1] = 2;
            arguments[2] = memory.longs(memory.strings(macro + "\n")[0], source).address();
            return REAL.call("clCreateProgramWithSource", arguments);
        });
    }
}
