/** The entry point of both Flink sides. */
@NullMarked
package tidemark.flink;

import org.jspecify.annotations.NullMarked;
