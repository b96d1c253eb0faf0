/**
 * What a module says about its source: places, names and declared types. Producers differ in the details and nothing
 * here changes a result, so debug information that makes no sense is passed over and never fails a build.
 */
@NullMarked
package dev.cruller.spirv.debug;

import org.jspecify.annotations.NullMarked;
