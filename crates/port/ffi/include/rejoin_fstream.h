/* C++ file streams on rejoin_fopen. They need no descriptor, so they work with every store.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_FSTREAM_H
#define REJOIN_FSTREAM_H

#include <istream>
#include <ostream>
#include <string>

#include "rejoin_files.h"

/* Has no buffer of its own, since the FILE has one. */
class rejoin_filebuf : public std::streambuf {
  typedef std::ios_base ios;

public:
  rejoin_filebuf() : file(0), writing(false) {}
  ~rejoin_filebuf() { close(); }

  bool is_open() const { return file != 0; }

  rejoin_filebuf *open(const char *path, ios::openmode mode) {
    std::string letters = access(mode);
    if (file || letters.empty()) return 0;
    file = rejoin_fopen(path, (mode & ios::binary ? letters + "b" : letters).c_str());
    if (file && (mode & ios::ate)) fseek(file, 0, SEEK_END);
    return file ? this : 0;
  }

  rejoin_filebuf *close() {
    bool closed = file && fclose(file) == 0;
    file = 0;
    return closed ? this : 0;
  }

protected:
  int_type uflow() { return turn(false) ? getc(file) : EOF; }
  int_type underflow() { return turn(false) ? ungetc(getc(file), file) : EOF; }
  int_type overflow(int_type byte) { return byte == EOF ? 0 : turn(true) ? putc(byte, file) : EOF; }
  int sync() { return file && writing ? fflush(file) : 0; }

  int_type pbackfail(int_type byte) {
    if (!turn(false)) return EOF;
    return byte != EOF ? ungetc(byte, file) : fseek(file, -1, SEEK_CUR) == 0 ? 0 : EOF;
  }

  std::streamsize xsgetn(char *bytes, std::streamsize count) {
    return count > 0 && turn(false) ? fread(bytes, 1, count, file) : 0;
  }

  std::streamsize xsputn(const char *bytes, std::streamsize count) {
    return count > 0 && turn(true) ? fwrite(bytes, 1, count, file) : 0;
  }

  pos_type seekoff(off_type offset, ios::seekdir from, ios::openmode) {
    int whence = from == ios::beg ? SEEK_SET : from == ios::cur ? SEEK_CUR : SEEK_END;
    return off_type(file && fseek(file, long(offset), whence) == 0 ? ftell(file) : -1);
  }

  pos_type seekpos(pos_type position, ios::openmode which) { return seekoff(off_type(position), ios::beg, which); }

private:
  rejoin_filebuf(const rejoin_filebuf &);
  void operator=(const rejoin_filebuf &);

  static const char *access(ios::openmode mode) {
    if (mode & ios::app) return mode & ios::trunc ? "" : mode & ios::in ? "a+" : "a";
    if (mode & ios::out) return !(mode & ios::in) ? "w" : mode & ios::trunc ? "w+" : "r+";
    return (mode & ios::in) && !(mode & ios::trunc) ? "r" : "";
  }

  /* C wants a seek between reading and writing. */
  bool turn(bool to_writing) {
    if (file && writing != to_writing) fseek(file, 0, SEEK_CUR);
    writing = to_writing;
    return file != 0;
  }

  FILE *file;
  bool writing;
};

template <class Stream, bool reads, bool writes> class rejoin_file_stream : public Stream {
  typedef std::ios_base::openmode Mode;

public:
  rejoin_file_stream() : Stream(&buffer) {}
  explicit rejoin_file_stream(const char *path, Mode mode = usual()) : Stream(&buffer) { open(path, mode); }
  explicit rejoin_file_stream(const std::string &path, Mode mode = usual()) : Stream(&buffer) { open(path, mode); }

  void open(const char *path, Mode mode = usual()) {
    if (buffer.open(path, reads && writes ? mode : mode | usual())) this->clear();
    else this->setstate(std::ios_base::failbit);
  }

  void open(const std::string &path, Mode mode = usual()) { open(path.c_str(), mode); }

  void close() {
    if (!buffer.close()) this->setstate(std::ios_base::failbit);
  }

  bool is_open() const { return buffer.is_open(); }
  rejoin_filebuf *rdbuf() const { return &buffer; }

private:
  static Mode usual() { return (reads ? std::ios_base::in : Mode()) | (writes ? std::ios_base::out : Mode()); }

  mutable rejoin_filebuf buffer;
};

typedef rejoin_file_stream<std::istream, true, false> rejoin_ifstream;
typedef rejoin_file_stream<std::ostream, false, true> rejoin_ofstream;
typedef rejoin_file_stream<std::iostream, true, true> rejoin_fstream;

#endif
