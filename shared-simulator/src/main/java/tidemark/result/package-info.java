/** What a side leaves behind, as values and as files. */
@NullMarked
package tidemark.result;

import org.jspecify.annotations.NullMarked;
