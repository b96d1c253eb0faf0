package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_ADDRESS_NONE;
import static dev.cruller.runtime.Cl.CL_FALSE;
import static dev.cruller.runtime.Cl.CL_FILTER_NEAREST;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNull;
import static org.junit.jupiter.api.Assertions.assertSame;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.runtime.api.Contexts;
import dev.cruller.runtime.api.Samplers;
import dev.cruller.runtime.objects.ClContext;
import dev.cruller.runtime.objects.ClObject;
import dev.cruller.runtime.objects.ClPlatform;
import dev.cruller.runtime.objects.ContextListener;
import dev.cruller.runtime.settings.SettingValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

final class HandlesTest {
    private static final long DISPATCH_TABLE = 0x1234_5678;

    private final Handles handles = new Handles(DISPATCH_TABLE);
    private final ClPlatform platform = new ClPlatform(SettingValues.defaults());
    private final ClContext context = Contexts.create(
            new long[0], List.of(platform.device()), platform.settings(), ContextListener.STANDARD_STREAMS);

    private ClObject newObject() {
        return Samplers.create(context, CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST);
    }

    @Test
    void liveObjectsKeepTheirHandlesAsCellsAreAdded() {
        List<ClObject> objects = Stream.generate(this::newObject)
                .limit(10L * Handles.SPARE_CELLS)
                .toList();
        List<Long> given = objects.stream().map(handles::of).toList();
        for (int i = 0; i < objects.size(); i++) {
            assertSame(objects.get(i), handles.apply(given.get(i)));
            assertEquals(DISPATCH_TABLE, HostMemory.readLong(given.get(i)));
            assertNull(handles.apply(given.get(i) + 1));
        }
    }

    @Test
    void aCellStaysReadableAndIsReusedOnlyAfterManyOthers() {
        List<Long> given = new ArrayList<>();
        for (int i = 0; i < Handles.SPARE_CELLS + 3; i++) {
            ClObject object = newObject();
            long handle = handles.of(object);
            object.release();
            assertNull(handles.apply(handle));
            assertEquals(DISPATCH_TABLE, HostMemory.readLong(handle));
            given.add(handle);
        }
        assertEquals(Handles.SPARE_CELLS + 1, Set.copyOf(given).size());
        assertEquals(given.subList(0, 2), given.subList(Handles.SPARE_CELLS + 1, given.size()));
    }
}
