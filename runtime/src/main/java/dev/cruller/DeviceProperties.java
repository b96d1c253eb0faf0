package dev.cruller;

import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClException;
import dev.cruller.runtime.api.Devices;
import dev.cruller.runtime.objects.ClDevice;
import dev.cruller.runtime.objects.Info;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.reflect.Field;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Asks a device every query that has a constant, so that no second list of queries needs keeping. */
final class DeviceProperties {
    private DeviceProperties() {}

    static Map<String, Object> of(ClDevice device) {
        Map<String, Object> answers = new TreeMap<>();
        for (Field constant : Cl.class.getFields()) {
            String name = constant.getName();
            boolean ofPlatform = name.startsWith("CL_PLATFORM_");
            if (constant.getType() == int.class
                    && (ofPlatform || name.startsWith("CL_DEVICE_") || name.startsWith("CL_DRIVER_"))) {
                Object answer = ask(device, ofPlatform, constant);
                if (answer != null) {
                    answers.put(name, answer);
                }
            }
        }
        return Collections.unmodifiableMap(answers);
    }

    /** Null for a constant that is no query of this device, and for an answer that is a handle. */
    private static @Nullable Object ask(ClDevice device, boolean ofPlatform, Field constant) {
        Info answer;
        try {
            int query = constant.getInt(null);
            answer = ofPlatform ? Devices.platformInfo(device.platform(), query) : Devices.info(device, query);
        } catch (ClException | IllegalAccessException e) {
            return null;
        }
        return switch (answer) {
            case Info.Int32(int value) -> Long.valueOf(Integer.toUnsignedLong(value));
            case Info.Int64(long value) -> Long.valueOf(value);
            case Info.Text(String value) -> value;
            case Info.Texts(List<String> values) -> values;
            case Info.Int32s(List<Integer> values) ->
                values.stream().map(Integer::toUnsignedLong).toList();
            case Info.Int64s(List<Long> values) -> List.copyOf(values);
            case Info.Bytes(MemorySegment value) -> HexFormat.of().formatHex(value.toArray(ValueLayout.JAVA_BYTE));
            case Info.Versions(List<Info.NameVersion> values) ->
                values.stream().map(DeviceProperties::spell).toList();
            case Info.Handle _, Info.Handles _, Info.Binaries _ -> null;
        };
    }

    private static String spell(Info.NameVersion entry) {
        int packed = entry.version();
        return entry.name() + " " + (packed >>> 22) + "." + ((packed >> 12) & 0x3ff) + "." + (packed & 0xfff);
    }
}
