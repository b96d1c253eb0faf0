package dev.cruller.hosts;

import com.aparapi.Kernel;
import com.aparapi.Range;
import com.aparapi.device.OpenCLDevice;

/** An ordinary Aparapi program. Its arrays are in critical regions for the whole of each run, and move between runs. */
public final class AparapiHost {
    private static final int ITEMS = 1024;
    private static final int ROUNDS = 10;

    private static final class AddSquares extends Kernel {
        final int[] sums = new int[ITEMS];

        @Override
        public void run() {
            int i = getGlobalId();
            sums[i] += i * i;
        }
    }

    private AparapiHost() {}

    /** Prints where the kernel ran, and 10 * 1023 * 1023. */
    public static void main(String[] arguments) {
        AddSquares kernel = new AddSquares();
        for (int round = 0; round < ROUNDS; round++) {
            kernel.execute(Range.create(ITEMS));
            System.gc();
        }
        String place = kernel.getTargetDevice() instanceof OpenCLDevice device
                ? device.getOpenCLPlatform().getName()
                : "Java";
        System.out.println(place + " " + kernel.sums[ITEMS - 1]);
        kernel.dispose();
    }
}
