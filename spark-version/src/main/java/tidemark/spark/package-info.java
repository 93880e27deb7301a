/** The entry point of the Spark side. */
@NullMarked
package tidemark.spark;

import org.jspecify.annotations.NullMarked;
