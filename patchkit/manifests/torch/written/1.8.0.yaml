patchkit: 1
patches:
  real-transform:
    add: torch:rfft
    code: |
      def rfft(input, signal_ndim, normalized=False, onesided=True):
          transform = fft.rfftn if onesided else fft.fftn
          dimensions = list(builtins.range(-signal_ndim, 0))
          return view_as_real(transform(input, dim=dimensions, norm="ortho" if normalized else "backward"))
    why: &fft The functions of torch.fft count no dimensions, and use complex tensors where this packed real ones.
  inverse-real-transform:
    add: torch:irfft
    code: |
      def irfft(input, signal_ndim, normalized=False, onesided=True, signal_sizes=()):
          spectrum = view_as_complex(input.contiguous())
          sizes = list(signal_sizes or spectrum.shape)[-signal_ndim:]
          if onesided and not signal_sizes:
              sizes[-1] = 2 * sizes[-1] - 1
          return fft.irfftn(spectrum, s=sizes, norm="ortho" if normalized else "backward")
    why: *fft
