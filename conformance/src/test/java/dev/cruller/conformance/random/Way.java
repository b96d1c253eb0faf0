package dev.cruller.conformance.random;

import dev.cruller.Buffer;
import dev.cruller.BuildException;
import dev.cruller.Code;
import dev.cruller.Context;
import dev.cruller.ElementType;
import dev.cruller.Finding;
import dev.cruller.Kernel;
import dev.cruller.Local;
import dev.cruller.OpenClException;
import dev.cruller.Program;
import dev.cruller.Range;
import dev.cruller.Settings;
import dev.cruller.backend.dispatch.VectorSupport;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** A way for Cruller to run a kernel. All must give the same result. */
enum Way {
    SCALAR(Code.SCALAR, 256),
    VECTOR(Code.VECTOR, 256),
    UNOPTIMISED_SCALAR(Code.SCALAR, 256),
    UNOPTIMISED_VECTOR(Code.VECTOR, 256),
    RELOADED_128(Code.VECTOR, 128),
    RELOADED_512(Code.VECTOR, 512),
    CHECKED(Code.VECTOR, 256),
    CHECKED_SHUFFLED(Code.SCALAR, 256);

    static final String NOT_BUILT = "not built: ";

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private final Code code;
    private final int vectorBits;

    Way(Code code, int vectorBits) {
        this.code = code;
        this.vectorBits = vectorBits;
    }

    /** Making code is most of the cost, so the last six ways take turns. */
    static List<Way> forSeed(long seed) {
        return List.of(SCALAR, VECTOR, values()[2 + (int) (seed % 6)]);
    }

    /** The digest of the buffers, or why there is none. */
    String run(Sample sample) {
        System.setProperty(VectorSupport.BITS_PROPERTY, Integer.toString(vectorBits));

        try (Context context = Context.create(settings().timeLimit(PATIENCE))) {
            context.onFault(_ -> {});
            context.onFinding(_ -> {});
            String digest = launch(context, build(context, sample), sample);
            return context.findings().isEmpty() ? digest : "found: " + Finding.format(context.findings());
        } catch (BuildException e) {
            return NOT_BUILT + e.getMessage();
        } catch (OpenClException e) {
            return "failed: " + e.getMessage();
        } finally {

            System.clearProperty(VectorSupport.BITS_PROPERTY);
        }
    }

    private Settings settings() {
        Settings plain = Settings.defaults().code(code);
        return switch (this) {
            case CHECKED -> plain.checkAll();
            case CHECKED_SHUFFLED -> plain.checkAll().schedule(1);
            default -> plain;
        };
    }

    private Program build(Context context, Sample sample) {
        String source = Sample.program(List.of(sample));
        return switch (this) {
            case SCALAR, VECTOR, CHECKED, CHECKED_SHUFFLED -> context.build(source, Sample.OPTIONS);
            case UNOPTIMISED_SCALAR, UNOPTIMISED_VECTOR -> context.build(source, Sample.OPTIONS, "-cl-opt-disable");
            case RELOADED_128, RELOADED_512 ->
                context.load(context.build(source, Sample.OPTIONS).binary());
        };
    }

    private static String launch(Context context, Program program, Sample sample) {
        List<Buffer<byte[]>> buffers =
                Buffers.CONTENTS.stream().map(context::buffer).toList();
        List<Object> arguments = new ArrayList<>();
        Buffers.PARAMETERS.forEach(i -> arguments.add(buffers.get(i).as(ElementType.RAW)));
        arguments.add(Local.of(Buffers.GROUP));
        Kernel kernel = program.kernel(sample.name());
        for (Launch launch : sample.launches()) {
            arguments.add(launch.count());
            kernel.run(
                    Range.of(launch.global()).withLocal(launch.local()).withOffset(launch.offset()),
                    arguments.toArray());
            arguments.removeLast();
        }
        return Buffers.digest(buffers.stream().map(Buffer::read).toList());
    }
}
