package dev.cruller;

import static org.junit.jupiter.api.Assertions.assertEquals;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("slow")
class FlightRecorderTest {
    @Test
    void showsBuildsAndLaunchesByKernelName() {
        List<RecordedEvent> builds = new CopyOnWriteArrayList<>();
        List<RecordedEvent> launches = new CopyOnWriteArrayList<>();
        try (RecordingStream stream = new RecordingStream();
                Context context = Context.create(Settings.defaults().code(Code.SCALAR))) {
            stream.onEvent("dev.cruller.Build", builds::add);
            stream.onEvent("dev.cruller.Launch", launches::add);
            stream.setReuse(false);
            stream.startAsync();
            context.build("kernel void recorded(global int *a) { a[get_global_id(0)] = N; }", "-DN=1")
                    .kernel("recorded")
                    .run(Range.of(5), new int[5]);
            stream.stop();
        }
        assertEquals(
                List.of("recorded -DN=1"),
                builds.stream()
                        .map(event -> event.getString("kernels") + " " + event.getString("options"))
                        .toList());
        assertEquals(
                List.of("recorded 5"),
                launches.stream()
                        .map(event -> event.getString("kernel") + " " + event.getLong("scalarItems"))
                        .toList());
    }
}
