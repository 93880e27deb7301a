/** What Java's collections lack. */
@NullMarked
package tidemark.collections;

import org.jspecify.annotations.NullMarked;
