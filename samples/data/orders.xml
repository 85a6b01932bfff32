<orders>
  <order id="1">
    <line sku="tea"><qty>2</qty></line>
    <line sku="jam"><qty>3</qty></line>
    <customer>Al</customer>
  </order>
</orders>
