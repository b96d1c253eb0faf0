/** The types of a module, with the layout that OpenCL gives them in memory. */
@NullMarked
package dev.cruller.spirv.type;

import org.jspecify.annotations.NullMarked;
