/* C++ file streams on rejoin_fopen. They need no descriptor, so they work with every store.
 * SPDX-License-Identifier: MIT OR Apache-2.0 */

#ifndef REJOIN_FSTREAM_H
#define REJOIN_FSTREAM_H

#include <istream>
#include <ostream>
#include <string>

#include "rejoin_files.h"
#include "rejoin_wide_buffer.h"

/* Has no buffer of its own, since the FILE has one. */
template <class Char, class Traits> class rejoin_byte_buffer : public std::basic_streambuf<Char, Traits> {
  typedef std::ios_base ios;

public:
  typedef typename Traits::int_type int_type;
  typedef typename Traits::pos_type pos_type;
  typedef typename Traits::off_type off_type;

  rejoin_byte_buffer() : file(0), writing(false) {}
  ~rejoin_byte_buffer() { close_file(); }

  bool is_open() const { return file != 0; }

protected:
  bool open_file(const char *path, ios::openmode mode) {
    std::string letters = letters_for(mode);
    if (file || letters.empty()) return false;
    file = rejoin_fopen(path, (mode & ios::binary ? letters + "b" : letters).c_str());
    if (file && (mode & ios::ate)) fseek(file, 0, SEEK_END);
    return file != 0;
  }

  bool close_file() {
    bool closed = file && fclose(file) == 0;
    file = 0;
    return closed;
  }

  int_type uflow() { return character(turn(false) ? getc(file) : EOF); }
  int_type underflow() { return character(turn(false) ? ungetc(getc(file), file) : EOF); }
  int sync() { return file && writing ? fflush(file) : 0; }

  int_type overflow(int_type byte) {
    if (byte == Traits::eof()) return 0;
    return character(turn(true) ? putc(int(byte), file) : EOF);
  }

  int_type pbackfail(int_type byte) {
    if (!turn(false)) return Traits::eof();
    return character(byte != Traits::eof() ? ungetc(int(byte), file) : fseek(file, -1, SEEK_CUR) == 0 ? 0 : EOF);
  }

  std::streamsize xsgetn(Char *bytes, std::streamsize count) {
    return count > 0 && turn(false) ? fread(bytes, 1, count, file) : 0;
  }

  std::streamsize xsputn(const Char *bytes, std::streamsize count) {
    return count > 0 && turn(true) ? fwrite(bytes, 1, count, file) : 0;
  }

  pos_type seekoff(off_type offset, ios::seekdir from, ios::openmode) {
    int whence = from == ios::beg ? SEEK_SET : from == ios::cur ? SEEK_CUR : SEEK_END;
    return off_type(file && fseek(file, long(offset), whence) == 0 ? ftell(file) : -1);
  }

  pos_type seekpos(pos_type position, ios::openmode which) { return seekoff(off_type(position), ios::beg, which); }

private:
  rejoin_byte_buffer(const rejoin_byte_buffer &);
  void operator=(const rejoin_byte_buffer &);

  static int_type character(int byte) { return byte == EOF ? Traits::eof() : int_type(byte); }

  static const char *letters_for(ios::openmode mode) {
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

template <class Char, class Traits = std::char_traits<Char> > class rejoin_basic_filebuf;

template <class Char, class Traits, size_t width = sizeof(Char)> struct rejoin_buffer_for {
  typedef rejoin_wide_buffer<Char, Traits, rejoin_basic_filebuf<char> > Type;
};

template <class Char, class Traits> struct rejoin_buffer_for<Char, Traits, 1> {
  typedef rejoin_byte_buffer<Char, Traits> Type;
};

template <class Char, class Traits> class rejoin_basic_filebuf : public rejoin_buffer_for<Char, Traits>::Type {
  typedef std::ios_base::openmode Mode;

public:
  rejoin_basic_filebuf *open(const char *path, Mode mode) { return this->open_file(path, mode) ? this : 0; }
  rejoin_basic_filebuf *open(const std::string &path, Mode mode) { return open(path.c_str(), mode); }
  rejoin_basic_filebuf *close() { return this->close_file() ? this : 0; }
};

template <class Stream, bool reads, bool writes> class rejoin_file_stream : public Stream {
  typedef rejoin_basic_filebuf<typename Stream::char_type, typename Stream::traits_type> Buffer;

public:
  typedef std::ios_base::openmode Mode;

  rejoin_file_stream() : Stream(&buffer) {}

  void open(const char *path, Mode mode = usual()) {
    if (buffer.open(path, reads && writes ? mode : mode | usual())) this->clear();
    else this->setstate(std::ios_base::failbit);
  }

  void open(const std::string &path, Mode mode = usual()) { open(path.c_str(), mode); }

  void close() {
    if (!buffer.close()) this->setstate(std::ios_base::failbit);
  }

  bool is_open() const { return buffer.is_open(); }
  Buffer *rdbuf() const { return &buffer; }

protected:
  static Mode usual() { return (reads ? std::ios_base::in : Mode()) | (writes ? std::ios_base::out : Mode()); }

private:
  mutable Buffer buffer;
};

#define REJOIN_DEFINE_STREAM(name, Stream, reads, writes) \
  template <class Char, class Traits = std::char_traits<Char> > \
  class rejoin_basic_##name : public rejoin_file_stream<Stream<Char, Traits>, reads, writes> { \
    typedef rejoin_file_stream<Stream<Char, Traits>, reads, writes> Base; \
\
  public: \
    rejoin_basic_##name() {} \
    explicit rejoin_basic_##name(const char *path, typename Base::Mode mode = Base::usual()) { this->open(path, mode); } \
    explicit rejoin_basic_##name(const std::string &path, typename Base::Mode mode = Base::usual()) { this->open(path, mode); } \
  }; \
  typedef rejoin_basic_##name<char> rejoin_##name; \
  typedef rejoin_basic_##name<wchar_t> rejoin_w##name;

REJOIN_DEFINE_STREAM(ifstream, std::basic_istream, true, false)
REJOIN_DEFINE_STREAM(ofstream, std::basic_ostream, false, true)
REJOIN_DEFINE_STREAM(fstream, std::basic_iostream, true, true)

typedef rejoin_basic_filebuf<char> rejoin_filebuf;
typedef rejoin_basic_filebuf<wchar_t> rejoin_wfilebuf;

#endif
