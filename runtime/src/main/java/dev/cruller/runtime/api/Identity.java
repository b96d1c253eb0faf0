package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_UUID_SIZE;

import dev.cruller.frontend.options.LanguageVersion;
import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.objects.Info;
import dev.cruller.runtime.program.IlModule;
import dev.cruller.spirv.SpirvDevice;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The names and versions that the platform and the device report. */
final class Identity {
    static final String NAME = "Cruller";
    static final String PROFILE = "FULL_PROFILE";
    static final String RELEASE = "0.2";

    private Identity() {}

    static String openClVersion(Target target) {
        return "OpenCL " + target.newest().digits() + " " + NAME + " " + RELEASE;
    }

    static int numericVersion(Target target) {
        return numeric(target.newest());
    }

    private static int numeric(LanguageVersion version) {
        return version(version.number() / 100, version.number() / 10 % 10);
    }

    /** A {@code cl_version} with no patch number. */
    static int version(int major, int minor) {
        return (major << 22) | (minor << 12);
    }

    static Info extensionNames(Target target) {
        return new Info.Text(String.join(" ", target.extensions()));
    }

    static Info extensionVersions(Target target) {
        List<Info.NameVersion> versions = new ArrayList<>();
        for (String name : target.extensions()) {
            versions.add(new Info.NameVersion(name, extensionVersion(name)));
        }
        return new Info.Versions(versions);
    }

    private static int extensionVersion(String name) {
        return switch (name) {
            case "cl_khr_integer_dot_product" -> version(2, 0);
            case UnifiedMemory.EXTENSION -> version(1, 2);
            case CommandBuffers.EXTENSION -> version(0, 9) | 8;
            case MutableCommands.EXTENSION -> version(0, 9) | 5;
            case DeviceAddresses.EXTENSION -> version(1, 0) | 2;
            default -> version(1, 0);
        };
    }

    static Info versions(Collection<String> names, int version) {
        List<Info.NameVersion> versions = new ArrayList<>();
        for (String name : names) {
            versions.add(new Info.NameVersion(name, version));
        }
        return new Info.Versions(versions);
    }

    /** A device that lacks a part of OpenCL C 2.0 may compile that version, but does not list it. */
    static Info languageVersions(Target target, boolean hasAllOf2) {
        return new Info.Versions(target.versions().stream()
                .filter(version -> hasAllOf2 || version != LanguageVersion.CL_2_0)
                .map(version -> new Info.NameVersion("OpenCL C", numeric(version)))
                .toList());
    }

    static Info ilNames(Target target) {
        return new Info.Text(
                ilMinors(target).mapToObj(minor -> "SPIR-V_1." + minor).collect(Collectors.joining(" ")));
    }

    static Info ilVersions(Target target) {
        return new Info.Versions(ilMinors(target)
                .mapToObj(minor -> new Info.NameVersion("SPIR-V", version(1, minor)))
                .toList());
    }

    private static IntStream ilMinors(Target target) {
        return target.has(IlModule.EXTENSION) ? IntStream.rangeClosed(0, SpirvDevice.NEWEST_MINOR) : IntStream.empty();
    }

    /** The same sixteen bytes for the same name. */
    static Info uuid(String name) {
        UUID uuid = UUID.nameUUIDFromBytes(name.getBytes(StandardCharsets.UTF_8));
        ByteBuffer bytes = ByteBuffer.allocate(CL_UUID_SIZE)
                .putLong(uuid.getMostSignificantBits())
                .putLong(uuid.getLeastSignificantBits());
        return new Info.Bytes(MemorySegment.ofArray(bytes.array()));
    }
}
