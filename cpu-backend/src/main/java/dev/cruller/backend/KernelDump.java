package dev.cruller.backend;

import dev.cruller.backend.analysis.Facts;
import dev.cruller.backend.check.CheckPlan;
import dev.cruller.backend.dispatch.Threads;
import dev.cruller.backend.instrument.Instrumenter;
import dev.cruller.backend.launch.Argument;
import dev.cruller.backend.launch.Cancellation;
import dev.cruller.backend.launch.Checking;
import dev.cruller.backend.launch.Extent;
import dev.cruller.backend.launch.Launch;
import dev.cruller.backend.launch.NdRange;
import dev.cruller.backend.launch.SetBytes;
import dev.cruller.backend.lower.LoweredKernel;
import dev.cruller.backend.opt.Variant;
import dev.cruller.backend.pipeline.Instrumentation;
import dev.cruller.backend.pipeline.Pass;
import dev.cruller.backend.pipeline.Pipeline;
import dev.cruller.findings.Check;
import dev.cruller.findings.Place;
import dev.cruller.ir.BuiltInLibrary;
import dev.cruller.ir.Function;
import dev.cruller.ir.KernelParameter;
import dev.cruller.ir.KernelSignature;
import dev.cruller.ir.text.IrPrinter;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;

/** Shows what the passes make of a kernel without launching it. Its samplers and image formats are left open. */
final class KernelDump {
    private static final int LANES = 16;

    private KernelDump() {}

    static String after(Pass wanted, KernelSignature kernel, Pipeline plain) {
        StringBuilder text = new StringBuilder();
        Pipeline printing = plain.with((pass, function) -> {
            if (pass == wanted) {
                text.append(IrPrinter.print(function));
            }
        });
        List<Argument> arguments = new ArrayList<>();
        for (KernelParameter parameter : kernel.parameters()) {
            boolean byValue = parameter.kind() == KernelParameter.Kind.VALUE;
            arguments.add(
                    byValue
                            ? new Argument.Bytes(MemorySegment.ofArray(
                                    new byte
                                            [Math.toIntExact(Objects.requireNonNull(parameter.layout())
                                                    .size())]))
                            : Argument.Memory.NULL);
        }
        Pipeline pipeline =
                wanted.addsChecks() ? printing.with(allChecks(kernel, arguments, plain.library())) : printing;
        return Threads.compile(() -> {
            LoweredKernel lowered = pipeline.lower(kernel, new Variant(arguments), Facts.NONE);
            for (Function region : lowered.regions().functions()) {
                pipeline.prepare(region, List.of(), lowered, Facts.NONE.limits(), LANES);
            }
            return text.toString();
        });
    }

    /** The checks that a launch of several work-groups gets whose buffers are set, lie apart, and may be read and written. */
    private static Instrumentation allChecks(KernelSignature kernel, List<Argument> arguments, BuiltInLibrary library) {
        List<Checking.Rights> rights = Collections.nCopies(arguments.size(), Checking.Rights.READ_WRITE);
        Checking checking = new Checking(
                EnumSet.allOf(Check.class),
                _ -> {},
                rights,
                _ -> Checking.Rights.READ_WRITE,
                new SetBytes(),
                null,
                null,
                _ -> Place.NOWHERE);
        NdRange range = new NdRange(1, Extent.ZERO, new Extent(1024, 1, 1), new Extent(64, 1, 1));
        Launch launch = new Launch(range, arguments, 1, 1, null, new Cancellation(), _ -> {}, null);
        return new Instrumenter(new CheckPlan(kernel, checking), launch.checked(checking), library);
    }
}
