// Runs a kernel from Java. After one run of ./cruller, which builds the jars, and with a JDK 25 as java:
//
//   java -cp target/app/cruller.jar examples/Scale.java

import dev.cruller.Context;
import dev.cruller.Range;

void main() {
    float[] data = {1, 2, 3, 4};
    try (Context context = Context.create()) {
        context.build("kernel void scale(global float *a, float k) { a[get_global_id(0)] *= k; }")
                .kernel("scale")
                .run(Range.of(data.length), data, 10f);
    }
    System.out.println(Arrays.toString(data)); // [10.0, 20.0, 30.0, 40.0]
}
