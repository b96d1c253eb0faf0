package dev.cruller.junit.bindings;

import com.aparapi.Kernel;
import com.aparapi.device.Device;
import com.aparapi.device.OpenCLDevice;
import com.aparapi.internal.kernel.KernelManager;

public final class OnAparapi implements Host {
    private Device device;

    private static final class Squares extends Kernel {
        final int[] values = new int[ITEMS];

        @Override
        public void run() {
            int i = getGlobalId();
            values[i] = i * i;
        }
    }

    private static final class Races extends Kernel {
        final int[] values = new int[ITEMS];

        @Override
        public void run() {
            values[0] = getGlobalId();
        }
    }

    /** Aparapi cannot translate an allocation, and runs this as Java. */
    public static final class Untranslatable extends Kernel {
        final int[] values = new int[ITEMS];

        @Override
        public void run() {
            values[getGlobalId()] = new StringBuilder().length();
        }
    }

    @Override
    public String findDevice() {
        device = KernelManager.instance().bestDevice();
        return device instanceof OpenCLDevice openCl
                ? openCl.getOpenCLPlatform().getName()
                : "";
    }

    @Override
    public long largestGroup() {
        findDevice();
        return device.getMaxWorkGroupSize();
    }

    @Override
    public int run(String name) {
        Kernel kernel = name.equals("races") ? new Races() : new Squares();
        kernel.execute(device.createRange(ITEMS));
        kernel.dispose();
        return kernel instanceof Squares squares ? squares.values[ITEMS - 1] : 0;
    }
}
