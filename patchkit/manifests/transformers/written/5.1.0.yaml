patchkit: 1
patches:
  isin:
    add: transformers.pytorch_utils:isin_mps_friendly
    code: |
      def isin_mps_friendly(elements, test_elements):
          return torch.isin(elements, test_elements)
