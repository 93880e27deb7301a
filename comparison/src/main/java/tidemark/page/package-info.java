/** The page of a run: one file that works offline. Its scripts and style are among the resources. */
@NullMarked
package tidemark.page;

import org.jspecify.annotations.NullMarked;
