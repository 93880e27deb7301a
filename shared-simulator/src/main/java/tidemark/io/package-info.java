/** Writing and reading our own files safely. */
@NullMarked
package tidemark.io;

import org.jspecify.annotations.NullMarked;
