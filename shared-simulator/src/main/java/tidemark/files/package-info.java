/** Writing and reading our own files safely. */
@NullMarked
package tidemark.files;

import org.jspecify.annotations.NullMarked;
