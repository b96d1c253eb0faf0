package dev.cruller.runtime.api;

import static dev.cruller.runtime.Cl.CL_UUID_SIZE;

import dev.cruller.frontend.options.Target;
import dev.cruller.runtime.Info;
import dev.cruller.runtime.profile.Profile;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.UUID;

/** The names and versions that the platform and the device report. */
final class Identity {
    static final String NAME = "Cruller";
    static final String PROFILE = "FULL_PROFILE";
    static final String RELEASE = "0.1";

    private Identity() {}

    static String openClVersion(Profile profile) {
        return (profile.modern() ? "OpenCL 3.0 " : "OpenCL 1.2 ") + NAME + " " + RELEASE;
    }

    static int numericVersion(Profile profile) {
        return profile.modern() ? version(3, 0) : version(1, 2);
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
            versions.add(new Info.NameVersion(name, version(name.equals("cl_khr_integer_dot_product") ? 2 : 1, 0)));
        }
        return new Info.Versions(versions);
    }

    static Info versions(Collection<String> names, int version) {
        List<Info.NameVersion> versions = new ArrayList<>();
        for (String name : names) {
            versions.add(new Info.NameVersion(name, version));
        }
        return new Info.Versions(versions);
    }

    static Info languageVersions(Profile profile) {
        List<Info.NameVersion> versions = new ArrayList<>();
        for (int version : new int[] {version(1, 0), version(1, 1), version(1, 2), version(3, 0)}) {
            if (version <= numericVersion(profile)) {
                versions.add(new Info.NameVersion("OpenCL C", version));
            }
        }
        return new Info.Versions(versions);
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
