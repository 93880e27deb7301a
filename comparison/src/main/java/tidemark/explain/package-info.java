/** Finds why sides differ, by trials on the warm engines and from their histories. */
@NullMarked
package tidemark.explain;

import org.jspecify.annotations.NullMarked;
