package dev.cruller.conformance.random;

import dev.cruller.Buffer;
import dev.cruller.Context;
import dev.cruller.ElementType;
import dev.cruller.Kernel;
import dev.cruller.Local;
import dev.cruller.Program;
import dev.cruller.Range;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/** A sample's kernel on Cruller, with its buffers. */
final class Launcher implements AutoCloseable {
    private final Sample sample;
    private final Kernel kernel;
    private final List<Buffer<byte[]>> buffers;
    private final List<Object> arguments = new ArrayList<>();
    private boolean used;

    Launcher(Context context, Program program, Sample sample) {
        this.sample = sample;
        kernel = program.kernel(sample.name());
        buffers = Buffers.CONTENTS.stream().map(context::buffer).toList();
        Buffers.PARAMETERS.forEach(i -> arguments.add(buffers.get(i).as(ElementType.RAW)));
        arguments.addAll(List.of(Local.of(Buffers.GROUP), MemorySegment.ofArray(Buffers.GIVEN), 0));
    }

    void setInput(byte[] input) {
        buffers.getFirst().write(input);
    }

    /** Makes all the launches, on outputs that have their first contents. */
    Answer run() {
        for (int i = 1; used && i < buffers.size(); i++) {
            buffers.get(i).write(Buffers.CONTENTS.get(i));
        }
        used = true;
        boolean inLanes = true;
        for (Launch launch : sample.launches()) {
            arguments.set(arguments.size() - 1, launch.count());
            Range range = Range.of(launch.global()).withLocal(launch.local()).withOffset(launch.offset());
            inLanes &= kernel.run(range, arguments.toArray()).scalarItems() == 0;
        }
        return new Answer(
                inLanes ? Answer.Reach.VECTOR : Answer.Reach.RAN,
                Buffers.digest(buffers.stream().skip(1).map(Buffer::read).toList()));
    }

    @Override
    public void close() {
        buffers.forEach(Buffer::close);
    }
}
