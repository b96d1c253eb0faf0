package dev.cruller.junit;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;
import com.aparapi.internal.kernel.KernelPreferences;
import com.aparapi.internal.kernel.KernelProfile;
import com.aparapi.internal.opencl.OpenCLLoader;
import com.aparapi.internal.opencl.OpenCLPlatform;
import dev.cruller.abi.route.Routing;
import java.lang.reflect.Field;
import java.util.AbstractList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Aparapi looks for devices once, and keeps them in two static fields. This stands in both, and keeps the devices of
 * each destination apart. It also notices when Aparapi gives up on a device and runs a kernel as Java code.
 */
final class AparapiRoute extends KernelManager {
    private static final Object SYSTEM = new Object();
    private static final Map<Object, KernelManager> MANAGERS = new ConcurrentHashMap<>();
    private static final Map<Object, List<OpenCLPlatform>> PLATFORMS = new ConcurrentHashMap<>();

    private static final class Platforms extends AbstractList<OpenCLPlatform> {
        @Override
        public OpenCLPlatform get(int index) {
            return platforms().get(index);
        }

        @Override
        public int size() {
            return platforms().size();
        }
    }

    private static final class Search extends OpenCLPlatform {
        List<OpenCLPlatform> run() {
            return OpenCLLoader.isOpenCLAvailable() ? getPlatforms() : List.of();
        }
    }

    /** Apart, since the first use of any {@link KernelManager} looks for devices. */
    static final class Installer {
        private Installer() {}

        /** Call it outside every inspection. A manager of the program's own stays. */
        @SuppressWarnings("unchecked")
        static synchronized void install() {
            try {
                Field field = OpenCLPlatform.class.getDeclaredField("platforms");
                field.setAccessible(true);
                List<OpenCLPlatform> known = (List<OpenCLPlatform>) field.get(null);
                if (known instanceof Platforms) {
                    return;
                }
                field.set(null, known == null ? List.of() : known);
                KernelManager manager = KernelManager.instance();
                if (manager.getClass() == KernelManager.class) {
                    if (known != null) {
                        PLATFORMS.put(SYSTEM, known);
                        MANAGERS.put(SYSTEM, manager);
                    }
                    KernelManager.setKernelManager(new AparapiRoute());
                }
                field.set(null, new Platforms());
            } catch (ReflectiveOperationException e) {
                // Another release of Aparapi. A test that then meets an earlier test's device fails, and says so.
            }
        }
    }

    private static Object destination() {
        return Objects.requireNonNullElse(Routing.destination(), SYSTEM);
    }

    private static List<OpenCLPlatform> platforms() {
        return PLATFORMS.computeIfAbsent(destination(), _ -> new Search().run());
    }

    private static KernelManager manager() {
        return MANAGERS.computeIfAbsent(destination(), _ -> new KernelManager() {});
    }

    @Override
    protected void setup() {}

    @Override
    public KernelPreferences getPreferences(Kernel kernel) {
        KernelPreferences preferences = manager().getPreferences(kernel);
        if (platforms().isEmpty() || preferences.getFailedDevices().stream().anyMatch(OpenCLDevice.class::isInstance)) {
            Routing.reportUnchecked(
                    "Aparapi ran " + kernel.getClass().getName()
                            + " as plain Java, where Cruller checks nothing. An earlier warning says why it could not use OpenCL");
        }
        return preferences;
    }

    @Override
    public KernelPreferences getDefaultPreferences() {
        return manager().getDefaultPreferences();
    }

    @Override
    @SuppressWarnings("NonApiType") // Aparapi's choice.
    public void setDefaultPreferredDevices(LinkedHashSet<Device> devices) {
        manager().setDefaultPreferredDevices(devices);
    }

    @Override
    public KernelProfile getProfile(Class<? extends Kernel> kernelClass) {
        return manager().getProfile(kernelClass);
    }

    @Override
    public void reportDeviceUsage(StringBuilder report, boolean withProfilingInfo) {
        manager().reportDeviceUsage(report, withProfilingInfo);
    }

    @Override
    public void reportProfilingSummary(StringBuilder report) {
        manager().reportProfilingSummary(report);
    }
}
