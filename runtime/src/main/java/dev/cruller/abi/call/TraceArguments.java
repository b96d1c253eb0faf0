package dev.cruller.abi.call;

import static dev.cruller.runtime.Cl.CL_PLATFORM_PROFILE;

import dev.cruller.abi.host.HostMemory;
import dev.cruller.abi.table.CParameter;
import dev.cruller.abi.table.EntryPoint;
import dev.cruller.runtime.Cl;
import dev.cruller.runtime.ClImageFormat;
import java.lang.reflect.Field;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Writes a call's arguments as its author would, going by their types and names in the entry-point table. */
final class TraceArguments {
    private static final int MAX_LIST = 8;
    private static final int MAX_TEXT = 200;

    /** Smaller constants repeat from one enumeration to the next. */
    private static final int FIRST_UNIQUE_CONSTANT = CL_PLATFORM_PROFILE;

    private final Map<Integer, String> enumerators = new HashMap<>();
    private final Map<String, Long> flags = new LinkedHashMap<>();

    TraceArguments() {
        for (Field field : Cl.class.getFields()) {
            try {
                if (field.getType() == long.class) {
                    flags.put(field.getName(), field.getLong(null));
                } else if (field.getType() == int.class && field.getInt(null) >= FIRST_UNIQUE_CONSTANT) {
                    enumerators.putIfAbsent(field.getInt(null), field.getName());
                }
            } catch (IllegalAccessException e) {
                throw new LinkageError(field.getName(), e);
            }
        }
    }

    static String pointer(long address) {
        return address == 0 ? "NULL" : "0x" + Long.toHexString(address);
    }

    /** Called after the call, so that what it stored can be shown if it succeeded. */
    String describe(EntryPoint entry, long[] words, boolean succeeded) {
        StringJoiner text = new StringJoiner(", ");
        List<CParameter> parameters = entry.parameters();
        long count = 0;
        for (int i = 0; i < words.length - (entry.storesStatus() ? 1 : 0); i++) {
            CParameter parameter = parameters.get(i);
            long word = parameter.isNarrow() ? Integer.toUnsignedLong((int) words[i]) : words[i];
            if (parameter.name().startsWith("num_") || parameter.name().equals("work_dim")) {
                count = word;
            }
            String value = word != 0 && parameter.type().endsWith("*")
                    ? pointee(parameter, word, count, succeeded)
                    : scalar(parameter, word);
            text.add(parameter.name() + "=" + value);
        }
        return text.toString();
    }

    private String scalar(CParameter parameter, long word) {
        return switch (parameter.type()) {
            case "size_t", "cl_uint" -> Long.toUnsignedString(word);
            case "cl_int" -> Integer.toString((int) word);
            case "cl_bool" -> word == 0 ? "CL_FALSE" : "CL_TRUE";
            case "cl_mem_flags", "cl_svm_mem_flags" -> bits("CL_MEM_", word);
            case "cl_map_flags" -> bits("CL_MAP_", word);
            case "cl_device_type" -> bits("CL_DEVICE_TYPE_", word);
            case "cl_command_queue_properties" -> bits("CL_QUEUE_", word);
            case "cl_mem_migration_flags" -> bits("CL_MIGRATE_", word);
            default -> parameter.isNarrow() ? enumerator(word) : pointer(word);
        };
    }

    private String pointee(CParameter parameter, long address, long count, boolean succeeded) {
        boolean counted = count > 0 && count <= MAX_LIST;
        return switch (parameter.type()) {
            case "const char*" -> quote(HostMemory.readString(address));
            case "const size_t*" -> {
                boolean extent =
                        parameter.name().endsWith("origin") || parameter.name().equals("region");
                boolean workSize = parameter.name().contains("_work_") && counted && count <= 3;
                yield extent || workSize ? list(address, extent ? 3 : count, Long::toUnsignedString) : pointer(address);
            }
            case "const cl_event*",
                    "const cl_device_id*",
                    "const cl_mem*",
                    "const cl_program*",
                    "const cl_command_queue*",
                    "cl_command_queue*" -> counted ? list(address, count, TraceArguments::pointer) : pointer(address);
            case "const cl_sync_point_khr*" ->
                counted
                        ? IntStream.range(0, (int) count)
                                .mapToObj(i -> Integer.toUnsignedString(
                                        HostMemory.readInt(address + (long) Integer.BYTES * i)))
                                .collect(Collectors.joining(", ", "{", "}"))
                        : pointer(address);
            case "const cl_command_buffer_properties_khr*",
                    "const cl_mem_properties*",
                    "const cl_context_properties*",
                    "const cl_queue_properties*",
                    "const cl_sampler_properties*" ->
                list(address, HostMemory.readProperties(address).length, this::enumerator);
            case "const cl_image_format*" -> {
                ClImageFormat format = Structs.imageFormat(address);
                yield "{" + enumerator(format.order()) + ", " + enumerator(format.type()) + "}";
            }
            case "const cl_image_desc*" ->
                "{" + enumerator(HostMemory.readInt(address + Structs.IMAGE_TYPE)) + ", "
                        + list(address + Structs.IMAGE_WIDTH, 3, Long::toUnsignedString) + ", ...}";
            case "const cl_command_properties_khr*" ->
                succeeded
                        ? list(address, HostMemory.readProperties(address).length, this::enumerator)
                        : pointer(address);
            case "cl_event*", "cl_mutable_command_khr*" ->
                succeeded ? "&" + pointer(HostMemory.readLong(address)) : pointer(address);
            case "cl_uint*", "cl_sync_point_khr*" ->
                succeeded ? "&" + Integer.toUnsignedString(HostMemory.readInt(address)) : pointer(address);
            case "size_t*" -> succeeded ? "&" + Long.toUnsignedString(HostMemory.readLong(address)) : pointer(address);
            default -> pointer(address);
        };
    }

    private static String list(long address, long count, LongFunction<String> item) {
        StringJoiner text = new StringJoiner(", ", "{", "}");
        for (long value : HostMemory.readLongs(address, (int) count)) {
            text.add(item.apply(value));
        }
        return text.toString();
    }

    private static String quote(String text) {
        String shown = text.length() > MAX_TEXT ? text.substring(0, MAX_TEXT) + "..." : text;
        return '"' + shown.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + '"';
    }

    private String enumerator(long value) {
        String name = value == (int) value ? enumerators.get((int) value) : null;
        return name != null
                ? name
                : value >= 0 && value < FIRST_UNIQUE_CONSTANT ? Long.toString(value) : pointer(value);
    }

    private String bits(String prefix, long value) {
        StringJoiner names = new StringJoiner("|").setEmptyValue("0");
        long unnamed = value;
        for (Map.Entry<String, Long> flag : flags.entrySet()) {
            long bits = flag.getValue();
            // Unified memory has flags of its own, whose names start as a buffer's do.
            boolean belongs = flag.getKey().startsWith(prefix) && !flag.getKey().matches("CL_MEM_ALLOC_.*_INTEL");
            if (belongs && bits == value) {
                return flag.getKey();
            } else if (belongs && Long.bitCount(bits) == 1 && (unnamed & bits) != 0) {
                names.add(flag.getKey());
                unnamed &= ~bits;
            }
        }
        return (unnamed == 0 ? names : names.add(pointer(unnamed))).toString();
    }
}
